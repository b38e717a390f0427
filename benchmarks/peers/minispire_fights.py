"""Run in minispire's own environment: print its steps per CPU-second, and its steps per fight.

Each line of input asks for one measurement, by a number of fights and a seed.

The fights are drawn from its three Act 1 pools in turn, with the starting deck. Resets are timed,
and imports are not. It is timed twice, since picking the action with NumPy, as its README does,
costs more than the step.
"""

import random
import sys
import time

import numpy as np
from minispire._core import EncounterPool
from minispire.env import MinispireEnv


def pick_as_documented(mask):
    return np.random.choice(np.flatnonzero(mask))


def pick_quickly(mask):
    legal = mask.nonzero()[0]
    return legal[int(random.random() * len(legal))]


def measure(fights, seed, pick):
    pools = (EncounterPool.Weak, EncounterPool.Strong, EncounterPool.Elite)
    envs = [MinispireEnv(pool=pool) for pool in pools]
    for env in envs:
        env.reset(seed=seed)
    random.seed(seed)
    np.random.seed(seed)
    steps = 0
    began = time.process_time()
    for number in range(fights):
        env = envs[number % len(envs)]
        env.reset()
        over = False
        while not over:
            _, _, terminated, truncated, _ = env.step(int(pick(env.action_masks())))
            over = terminated or truncated
            steps += 1
    return steps / (time.process_time() - began), steps / fights


if __name__ == "__main__":
    for request in sys.stdin:
        fights, seed = map(int, request.split())
        documented, _ = measure(fights, seed, pick_as_documented)
        print(documented, *measure(fights, seed, pick_quickly), flush=True)
