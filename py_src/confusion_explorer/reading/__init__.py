"""Everything that guesses: from text or a file to typed cases."""
