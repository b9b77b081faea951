"""Other people's problems and cases, in the forms in which they publish them."""
