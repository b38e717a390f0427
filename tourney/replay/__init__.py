"""Games as their logs show them. Only `review` needs the engine.

A module named after each ruleset has `read_frames(log)`, and `tell(frames, step, names)`, which
gives a frame's lines in the printed replay.
"""
