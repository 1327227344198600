"""Fits one network of fit_lists.py.

A term is a member with the chance that all its parts hold. An article is filed in a category with that chance times the
share of members that editors have filed, which is fitted for each category. The network is also told whether a label
comes from a category, so that what editors tend to leave out does not lower the chances that it gives a user.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from entailgraph.queries.ask.lists.likeness import distinct, places_in
from entailgraph.queries.ask.lists.model import Network
from entailgraph.queries.ask.lists.sheet import TagCodes, Tags

FEWEST_LISTS = 6  # that have a tag, for it to get a weight
FILED_LOG_ODDS = 1.5  # of a member being filed, before a category's own share is known
JUDGED_RIGHT = 0.99
PENALTIES = {"tags": 3.5, "filed": 0.5}
ITERATIONS = 150
SCALING = 0.5  # the power of a feature's deviation that it is divided by
SLIGHTEST = 0.1  # weight of a tag that is kept
FAINTEST_UNIT = 0.01  # the penalty leaves some units with next to no weights


class Settings(NamedTuple):
    units: int
    penalty: float  # on the network's own weights
    judged_importance: float  # of a judged row, beside an article in a category
    starts: int = 1  # networks from different first weights, whose mean depends less on chance than any of them


class Asked(NamedTuple):
    """Some terms, as one phrase sees them."""

    is_category: bool
    is_member: np.ndarray
    stands_for: np.ndarray
    values: list[np.ndarray]  # for each part, a row of features for each term
    tags: list[tuple[tuple[str, ...], Tags]]  # for each part, with its keys
    offsets: np.ndarray  # the log odds that the network adds to

    def importance(self, of_judged: float) -> np.ndarray:
        """A large category counts as much as one of ten members."""
        return self.stands_for * (min(1, 10 / self.is_member.sum()) if self.is_category else of_judged)


def tag_matrix(asked: list[Asked], codes: TagCodes) -> tuple[sparse.csr_array, list[tuple[str, str]]]:
    """A column for each tag under each key, if enough lists have it."""
    keys, cells, rows = {}, [[np.empty(0, int)] * 4], 0
    for number, each in enumerate(asked):
        for at, (its_keys, tags) in enumerate(each.tags):
            for key in its_keys:
                pairs = keys.setdefault(key, len(keys)) * codes.count + tags.codes
                owners = rows + at * len(each.is_member) + tags.owners
                cells.append([owners, pairs, tags.strengths, np.full(len(pairs), number)])
        rows += len(each.values) * len(each.is_member)
    owners, pairs, strengths, lists = map(np.concatenate, zip(*cells, strict=True))
    found, uses = np.unique(distinct(pairs * len(asked) + lists) // len(asked), return_counts=True)
    found, names = found[uses >= FEWEST_LISTS], list(keys)
    is_kept = (columns := places_in(found, pairs)) >= 0
    matrix = sparse.csr_array((strengths[is_kept], (owners[is_kept], columns[is_kept])), (rows, len(found)), np.float32)
    return matrix, [(names[pair // codes.count], codes.name(pair % codes.count)) for pair in found.tolist()]


def fit(asked: list[Asked], settings: Settings, codes: TagCodes) -> Network:
    units, penalty, _, starts = settings
    tagged, columns = tag_matrix(asked, codes)
    counts = [len(each.is_member) for each in asked]
    firsts = np.cumsum(counts) - counts
    term_of = np.concatenate(
        [first + np.arange(n) for each, first, n in zip(asked, firsts, counts, strict=True) for _ in each.values]
    )
    list_of, is_category = np.repeat(np.arange(len(asked)), counts), np.array([each.is_category for each in asked])
    values = np.concatenate([part for each in asked for part in each.values])
    values = np.column_stack([values, is_category[list_of[term_of]]])
    # Centred, and with the rare features scaled up, the weights settle in far fewer steps.
    means, spreads = values.mean(axis=0), (values.std(axis=0) + 0.01) ** SCALING
    values = (values - means) / spreads
    offsets = np.concatenate([each.offsets for each in asked]).astype(np.float32)[term_of]
    is_member = np.concatenate([each.is_member for each in asked])
    importance = np.concatenate([each.importance(settings.judged_importance) for each in asked])
    sizes = [units * values.shape[1], units, units, len(columns), len(asked)]
    penalties = np.repeat([*[penalty] * 3, PENALTIES["tags"], PENALTIES["filed"]], sizes)
    # The optimiser moves the many weights that few rows bear on as fast as the few that all do.
    scales = np.repeat([0.1, 0.1, 0.1, 1, 1], sizes)

    def unpacked(scaled: np.ndarray) -> list[np.ndarray]:
        hidden, *rest = np.split((scaled * scales).astype(np.float32), np.cumsum(sizes)[:-1])
        return [hidden.reshape(units, -1), *rest]

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        hidden, biases, output, tag_weights, filed = unpacked(scaled)
        active = np.maximum(values @ hidden.T + biases, 0)
        chances = special.expit(active @ output + tagged @ tag_weights + offsets)
        shares = np.where(is_category, special.expit(filed + FILED_LOG_ODDS), JUDGED_RIGHT)
        logs = np.bincount(term_of, np.log(chances + 1e-12)) + np.log(shares)[list_of]
        missing = -np.expm1(logs) + 1e-9
        slopes = importance * np.where(is_member, -1, np.exp(logs) / missing)
        by_row = (slopes[term_of] * (1 - chances)).astype(np.float32)
        by_unit = (active > 0) * by_row[:, None]
        by_filed = np.bincount(list_of, slopes) * (1 - shares) * is_category
        by_hidden = (by_unit.T @ values) * output[:, None]
        gradient = [by_hidden.ravel(), by_unit.sum(axis=0) * output, by_row @ active, by_row @ tagged, by_filed]
        weights = scaled * scales
        total = -importance @ np.where(is_member, logs, np.log(missing)) + penalties @ weights**2
        return total, (np.concatenate(gradient) + 2 * penalties * weights) * scales

    def fitted(seed: int) -> list[np.ndarray]:
        start = np.zeros(sum(sizes))
        start[: sum(sizes[:3])] = np.random.default_rng(seed).normal(0, 2, sum(sizes[:3]))
        best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS})
        print(f"{len(asked):,} lists, {is_member.sum():,} members, {len(values):,} rows: loss {best.fun:,.0f}")
        return unpacked(best.x)

    *layers, tag_weights, _ = zip(*map(fitted, range(starts)), strict=True)
    (hidden, biases, output), tag_weights = map(np.concatenate, layers), np.mean(tag_weights, axis=0)
    is_alive = np.abs(output) * np.linalg.norm(hidden, axis=1) > FAINTEST_UNIT
    hidden, biases, output = hidden[is_alive], biases[is_alive], output[is_alive] / starts
    tags = defaultdict(dict)
    for (key, tag), weight in zip(columns, tag_weights.astype(float).round(2).tolist(), strict=True):
        if abs(weight) >= SLIGHTEST:
            tags[key][tag] = weight
    hidden = hidden / spreads
    return Network(hidden[:, :-1], biases - hidden @ means, output, tags)
