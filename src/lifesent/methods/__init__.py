"""The method contract, the name table and the methods."""
