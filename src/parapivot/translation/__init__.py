"""What the bitext says: word links, phrase pairs, and pivoting over them."""
