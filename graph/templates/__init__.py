"""Templates such as "X buys Y": how they are spelt, and how typed words are read as one."""
