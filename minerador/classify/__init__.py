"""The Witten-Bell Naive Bayes over AMI-selected words."""
