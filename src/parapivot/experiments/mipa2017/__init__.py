"""The tables and claims of MIPA (Kajiwara, Komachi & Mochihashi 2017), on words and word links."""
