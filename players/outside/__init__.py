"""Bots that other people wrote. Each thinks in a process of its own, which can be killed."""
