"""Joins the classifiers to a knowledge base: training on its sites, installing models and learning from corrections."""
