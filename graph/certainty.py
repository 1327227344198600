"""The certainties that are set by hand. All others come from fitted models."""

DOUBTED = 0.5  # takes every chain through the step below the default cut-off
LIKELY = 0.96  # a guess that is seldom wrong
GLOSSARY_PAGES = 5000  # a source with fewer is taken at its word, since its types have too few members to check
