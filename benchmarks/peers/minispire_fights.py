"""Run in minispire's own environment: print its steps per CPU-second, and its steps per fight.

The fights are drawn from its three Act 1 pools in turn, with the starting deck. Resets are timed,
and imports are not.
"""

import random
import sys
import time

from minispire._core import EncounterPool
from minispire.env import MinispireEnv


def measure(fights, seed):
    pools = (EncounterPool.Weak, EncounterPool.Strong, EncounterPool.Elite)
    envs = [MinispireEnv(pool=pool) for pool in pools]
    for env in envs:
        env.reset(seed=seed)
    chance = random.Random(seed).random
    steps = 0
    began = time.process_time()
    for number in range(fights):
        env = envs[number % len(envs)]
        env.reset()
        over = False
        while not over:
            legal = env.action_masks().nonzero()[0]
            _, _, terminated, truncated, _ = env.step(int(legal[int(chance() * len(legal))]))
            over = terminated or truncated
            steps += 1
    return steps / (time.process_time() - began), steps / fights


if __name__ == "__main__":
    print(*measure(int(sys.argv[1]), int(sys.argv[2])))
