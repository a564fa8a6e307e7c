"""Propose a schema: what each of a table's columns is for."""
