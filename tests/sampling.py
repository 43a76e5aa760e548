"""Holding samples to a distribution."""

from collections import Counter

from scipy.special import chdtrc


def fit(samples, chances):
    """The p-value of Pearson's test. Neighbouring totals are joined until ten are expected."""
    seen, size = Counter(samples), len(samples)
    assert seen.keys() <= chances.keys()
    bins = [[0, 0.0]]
    for total, chance in chances.items():
        if bins[-1][1] >= 10:
            bins.append([0, 0.0])
        bins[-1][0] += seen[total]
        bins[-1][1] += size * chance
    if len(bins) > 1 and bins[-1][1] < 10:
        last = bins.pop()
        bins[-1] = [bins[-1][0] + last[0], bins[-1][1] + last[1]]
    statistic = sum((count - expected) ** 2 / expected for count, expected in bins)
    return chdtrc(len(bins) - 1, statistic) if len(bins) > 1 else 1.0


def fair(rng):
    return lambda sides: rng.randint(1, sides)
