"""Random parts of a solution, from which a kind draws its candidates. `fairgen.kit` has them."""
