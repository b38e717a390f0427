"""Games that people share with no server: challenges, their codes, dailies and friends' results."""
