"""What the learned models share: the encoder, the training loop, gold readings and weights."""
