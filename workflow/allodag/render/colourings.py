"""What each view of the protein shows. Figures, pictures, viewer scripts and the page all draw from these."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from allodag.analysis.results import Results
from allodag.render import palette

CLUSTERINGS = {
    "component": "Connected components",
    "infomap": "Infomap modules",
    "link_communities": "Link communities",
}
# In Å, for each step of the ramp. The lowest steps colour the ribbon and have no sphere.
RADII = np.concatenate([np.zeros(4), np.linspace(0.55, 1.9, len(palette.RAMP) - 4)]).round(2)
MARKED_RADIUS = 1.1
_NAMED_RESIDUES = 10
_MOST_ARROWS = 600
_MOST_PARENT_SETS = 4
_KEY_CLUSTERS = 12

Arrow = tuple[str, str, str]  # two positions, and the kind of edge


@dataclass(frozen=True)
class Colouring:
    name: str
    title: str
    marks: pd.DataFrame  # by variable: position, value, colour, and the radius of its sphere
    key: dict[str, str] = field(default_factory=dict)  # colours by their meaning
    scale: tuple[float, float] | None = None  # the values at the ends of the ramp
    arrows: Sequence[Arrow] = ()
    named: Sequence[str] = ()  # the positions to label, the most important first

    def by_position(self) -> pd.DataFrame:
        """A residue with several probes shows the one with the largest sphere."""
        marks = self.marks[self.marks["position"] != ""].sort_values("radius", ascending=False, kind="stable")
        return marks.drop_duplicates("position").set_index("position")


def colourings(results: Results) -> dict[str, Colouring]:
    """All that apply, the one that ranks the residues first."""
    residues = results.residues
    titles = {
        "site_effect": "Effect on and from the site",
        "score": "Score",
        "conservation": "Conservation",
        "measured": "Measured effect",
    }
    found = [_graded(results, name, title, residues[name]) for name, title in titles.items()]
    found = [colouring for colouring in found if residues[colouring.name].notna().any()]
    found += [clustered(residues, name) for name in CLUSTERINGS]
    if (residues["community"] != "").any():
        found.append(communities(residues))
    found += [_network(results), *_routes(results), *_interventions(results)]
    stamp = ", SIMULATED data" if is_simulated(results) else ""
    return {colouring.name: replace(colouring, title=colouring.title + stamp) for colouring in found}


def is_simulated(results: Results) -> bool:
    """Pictures travel without the page, so they must repeat what its description says."""
    return "SIMULATED" in (results.summary["settings"]["description"] or "")


def ranked_by(results: Results) -> str:
    return "site_effect" if results.residues["site_effect"].notna().any() else "score"


def on_ramp(values: pd.Series, positions: pd.Series, scale: tuple[float, float]) -> pd.DataFrame:
    """Marks that grow and darken with the value."""
    values, (low, high) = values.dropna(), scale
    levels = np.clip((values.to_numpy(float) - low) / (high - low or 1), 0, 1)
    steps = np.rint(levels * (len(RADII) - 1)).astype(int)
    marks = {"value": values, "colour": np.array(palette.RAMP)[steps], "radius": RADII[steps]}
    return pd.DataFrame({"position": positions[values.index], **marks})


def clustered(residues: pd.DataFrame, name: str) -> Colouring:
    """Clusters are numbered by size, so each number has one colour everywhere. Lone variables have none."""
    numbers = residues[name]
    if name == "link_communities":
        numbers = numbers.map(lambda cell: cell[0] if cell else np.nan)
    numbers = numbers[residues["link_communities"].map(len) > 0].dropna().astype(int)
    colours = dict(enumerate(palette.CLUSTERS, 1))
    present = sorted(set(numbers))
    key = {str(number): colours.get(number, palette.MUTED) for number in present[:_KEY_CLUSTERS]}
    if paler := [number for number in present[_KEY_CLUSTERS:] if number in colours]:
        key[f"paler: {paler[0]} to {paler[-1]}"] = colours[paler[0]]
    if present and present[-1] > len(colours):
        key[f"{len(colours) + 1} and above"] = palette.MUTED
    marks = _plain(residues, numbers, numbers.map(lambda number: colours.get(number, palette.MUTED)))
    marks["radius"] = np.where(numbers > len(colours), 0.6, MARKED_RADIUS)
    return Colouring(name, CLUSTERINGS[name], marks, key | {"no edge": palette.FAINT})


def communities(residues: pd.DataFrame) -> Colouring:
    given = residues.loc[residues["community"] != "", "community"]
    codes, names = pd.factorize(given, sort=True)
    key = {
        name: palette.NAMED.get(name.lower(), palette.CLUSTERS[code % len(palette.CLUSTERS)])
        for code, name in enumerate(names)
    }
    marks = _plain(residues, pd.Series(codes + 1, given.index), given.map(key))
    return Colouring("community", "Given communities", marks, key)


def with_roles(colouring: Colouring, results: Results) -> Colouring:
    """Mark the sites, even their residues that have no variable, and the highlighted residues."""
    residues, marks, key = results.residues, colouring.marks, dict(colouring.key)
    roles = [
        ("highlighted", palette.HIGHLIGHT, list(residues.loc[residues["highlight"], "position"])),
        ("second site", palette.SECOND_SITE, results.summary["second_site"]),
        ("site", palette.SITE, results.summary["site"]),
    ]
    for role, colour, positions in roles:
        if positions := list(dict.fromkeys(filter(None, positions))):
            absent = pd.Index(positions).difference(marks["position"]).difference(marks.index)
            marks = marks.reindex(marks.index.append(absent))
            marks.loc[absent, "position"] = absent
            chosen = marks["position"].isin(positions)
            # A highlighted residue keeps the size that tells its value.
            sizes = marks["radius"].fillna(0).clip(lower=0.6) if role == "highlighted" else MARKED_RADIUS
            marks = marks.assign(
                colour=marks["colour"].mask(chosen, colour), radius=marks["radius"].mask(chosen, sizes)
            )
            key[role] = colour
    return replace(colouring, marks=marks, key=key)


def shown_edges(results: Results) -> pd.DataFrame:
    """The edges worth drawing, the best first, with source, target, kind, stability and stable.

    With subsamples these are all that are in the network or in a fifth of them, pointing their usual way.
    """
    if results.stability.empty:
        kept = results.edges[results.edges["kept"]]
        return kept.sort_values("p_max", kind="stable")
    edges = results.stability[(results.stability["stability"] >= 0.2) | results.stability["in_network"]]
    directed = edges["forward"] > edges["stability"] / 2
    return edges.assign(kind=np.where(directed, "directed", "undirected"))


def parent_set_effects(results: Results) -> list[tuple[str, pd.DataFrame]]:
    """For a site of one variable: its first few parent sets in words, each with its effects by target."""
    effects = results.site_effects
    if effects["source"].nunique() != 1:
        return []
    words = effects["parents"].map(
        lambda parents: f"parents {', '.join(parents)}" if parents else "no parents"
    )
    groups = (
        effects.set_index("target")[["effect", "untruncated"]].abs().groupby(words.to_numpy(), sort=False)
    )
    return [(str(parents), table) for parents, table in groups][:_MOST_PARENT_SETS]


def _plain(residues: pd.DataFrame, values: pd.Series, colours: pd.Series) -> pd.DataFrame:
    positions = residues.loc[values.index, "position"]
    marks = {
        "position": positions,
        "value": values,
        "colour": colours.astype(object),
        "radius": MARKED_RADIUS,
    }
    return pd.DataFrame(marks)


def _graded(
    results: Results, name: str, title: str, values: pd.Series, scale: tuple[float, float] | None = None
) -> Colouring:
    residues = results.residues
    outside = values[~residues.loc[values.index, "in_site"]].dropna()
    scale = scale or ((outside.min(), outside.max()) if len(outside) else (0, 1))
    top = outside[outside > scale[0]].nlargest(_NAMED_RESIDUES).index
    marks = on_ramp(values, residues["position"], scale)
    named = [*_lone_site(results), *residues.loc[top, "position"]]
    return with_roles(Colouring(name, title, marks, scale=scale, named=named), results)


def _lone_site(results: Results) -> list[str]:
    return results.summary["site"] if len(results.summary["site"]) == 1 else []


def _arrows(results: Results, edges: Sequence[Arrow]) -> list[Arrow]:
    positions = results.residues["position"].to_dict()
    return list(dict.fromkeys((positions[u], positions[v], kind) for u, v, kind in edges))


def _network(results: Results) -> Colouring:
    edges, title = shown_edges(results), "Edges of one network"
    if edges["stable"].any():
        edges, title = edges[edges["stable"]], "Stable edges"
    elif not results.stability.empty:
        edges, title = edges[edges["in_network"]], "Edges of one network, none of them stable"
    if len(edges) > _MOST_ARROWS:
        edges, title = edges.head(_MOST_ARROWS), f"{title} (the best {_MOST_ARROWS})"
    modules = clustered(results.residues, "infomap")
    arrows = _arrows(results, edges[["source", "target", "kind"]].to_numpy().tolist())
    key = {kind: colour for kind, colour in palette.EDGES.items() if kind in set(edges["kind"])}
    marks = modules.marks.assign(radius=0.7)
    return Colouring("network", f"{title}, with Infomap modules", marks, key, arrows=arrows)


def _routes(results: Results) -> Iterator[Colouring]:
    routes, residues = results.paths["route"], results.residues
    if len(routes):
        passed = residues.loc[list(dict.fromkeys(label for route in routes for label in route)), "routes"]
        graded = _graded(results, "routes", "Routes through each residue", passed, (0, max(passed.max(), 1)))
        steps = [(u, v, "route") for route in routes for u, v in pairwise(route)]
        yield replace(
            graded,
            marks=graded.marks.assign(radius=graded.marks["radius"].clip(0.8, 1.3)),
            key=graded.key | {"step of a route": palette.ROUTE},
            arrows=_arrows(results, steps),
            named=[*graded.named, *residues.loc[passed.index, "position"]][: 2 * _NAMED_RESIDUES],
        )


def _interventions(results: Results) -> Iterator[Colouring]:
    """Figures 6.6 and 6.8 of Dannenberg (2021)."""
    sets = parent_set_effects(results)
    if not sets:
        return
    title = f"Effect of {results.site_effects['source'].iloc[0]}"
    scale = 0, max(table["effect"].max() for _, table in sets)
    for number, (parents, table) in enumerate(sets, 1):
        yield _graded(results, f"intervention_{number}", f"{title}, {parents}", table["effect"], scale)
    parents, table = sets[0]
    yield _graded(
        results, "intervention_untruncated", f"{title}, {parents}, untruncated", table["untruncated"]
    )
