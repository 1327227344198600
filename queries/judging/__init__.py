"""Samples to judge, and the precisions that follow from judgments."""
