"""Text classification: the Witten-Bell Naive Bayes, its model files, training and evaluation."""
