"""The learned parts: the encoder, NER, Seq2Seq, the ranker and iterative learning."""
