"""What two cards add to each other, measured by playing them. It knows no pair by name.

`stages` deals the fights, `trial` plays one, `effects` compares the four arms, `verdict` weighs
the difference, and `fit` sums verdicts over a deck.
"""
