"""The paper's learned parts: NER, Seq2Seq, iterative learning and the baseline."""
