"""The rules of dsh-result-budget 0.2.1, byte for byte."""
