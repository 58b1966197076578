"""Put the stages' results together."""

from __future__ import annotations

import numpy as np
import pandas as pd

from allodag.analysis import routes
from allodag.analysis.agreement import agreement
from allodag.analysis.residue_table import residue_table
from allodag.analysis.results import Results
from allodag.analysis.stability import EDGE_COLUMNS, FALSE_EDGE_COLUMNS
from allodag.analysis.stages import Stages
from allodag.analysis.summary import summarise
from allodag.causal.effects import effects_by_parent_set
from allodag.causal.graph import has_edges

_TOP_RESIDUES = 20


def conclude(stages: Stages) -> Results:
    residues, stability = residue_table(stages), _stability_table(stages)
    edges = _edge_table(stages, stability)
    paths = _paths(stages, residues, edges, stability)
    residues["routes"] = routes.routes_through(paths).reindex(residues.index, fill_value=0)
    agreed = agreement(residues, stages.settings["seed"])
    summary = summarise(stages, residues, edges) | {"agreement": agreed.to_dict("records")}
    if stages.annotations.measured is not None and agreed.empty:
        summary["warnings"].append(
            "Too few residues of the network are measured to compare with the predictions."
        )
    return Results(
        summary=summary,
        residues=residues,
        edges=edges,
        dag=stages.dag,
        created_colliders=stages.created_colliders,
        site_effects=_site_effects(stages),
        paths=paths,
        stability=stability,
        false_edges=stages.stability.false_edges
        if stages.stability
        else pd.DataFrame(columns=FALSE_EDGE_COLUMNS),
        agreement=agreed,
        effect_matrix=stages.effect_matrix,
        distances=stages.geometry.distances if stages.geometry else None,
        structure=stages.dataset.structure,
        chain=stages.dataset.chain,
    )


def with_spread(stages: Stages) -> pd.DataFrame:
    """The main network's effects, each with its mean and standard deviation over the subsamples."""
    effects, stability = stages.effects, stages.stability
    if stability is None:
        return effects.assign(resampled_mean=np.nan, spread=np.nan)
    return effects.assign(
        resampled_mean=_at(stability.effects, effects), spread=_at(stability.spread, effects)
    )


def _at(matrix: pd.DataFrame, pairs: pd.DataFrame) -> np.ndarray:
    """A matrix's entry for each source and target, or NaN if it lacks one of them."""
    u, v = matrix.index.get_indexer(pairs["source"]), matrix.columns.get_indexer(pairs["target"])
    return np.where((u >= 0) & (v >= 0), matrix.to_numpy()[u, v], np.nan)


def _distances(stages: Stages, edges: pd.DataFrame) -> np.ndarray | float:
    return _at(stages.geometry.distances, stages.by_position(edges)) if stages.geometry else np.nan


def _stability_table(stages: Stages) -> pd.DataFrame:
    table = (
        stages.stability.edges
        if stages.stability
        else pd.DataFrame(columns=EDGE_COLUMNS).astype({"stable": bool})
    )
    pairs = np.column_stack([stages.network.labels.get_indexer(table[end]) for end in ("source", "target")])
    return table.assign(in_network=has_edges(stages.network.marks, pairs), distance=_distances(stages, table))


def _edge_table(stages: Stages, stability: pd.DataFrame) -> pd.DataFrame:
    network = stages.network
    edges = network.edges.assign(kept=has_edges(stages.repaired.marks, network.pairs), weight=network.weight)
    turned = stability.rename(
        columns={"source": "target", "target": "source", "forward": "backward", "backward": "forward"}
    )
    seen = pd.concat([stability, turned]).set_index(["source", "target"])
    seen = seen.reindex(pd.MultiIndex.from_frame(edges[["source", "target"]]))
    shares = (
        seen[["stability", "forward", "backward"]].astype(float).fillna(0 if stages.stability else np.nan)
    )
    return edges.assign(
        stability=shares["stability"].to_numpy(),
        distance=_distances(stages, edges),
        forward=shares["forward"].to_numpy(),
        backward=shares["backward"].to_numpy(),
        stable=seen["stable"].eq(True).to_numpy(),
        z=network.z,
    )


def _paths(
    stages: Stages, residues: pd.DataFrame, edges: pd.DataFrame, stability: pd.DataFrame
) -> pd.DataFrame:
    """With no site, routes start from the residue that ranks first."""
    top = list(residues["rank"].dropna().sort_values().index[:_TOP_RESIDUES])
    site, others = stages.variables_of("site") or top[:1], stages.variables_of("second_site") or top
    if stages.stability:
        return routes.find_routes(routes.steps_of_stability(stability), site, others)
    paths = routes.find_routes(routes.steps_of_network(edges[edges["kept"]]), site, others)
    return paths.assign(stability=np.nan, joint_stability=np.nan)


def _site_effects(stages: Stages) -> pd.DataFrame:
    site = stages.variables_of("site")
    if not site:
        return pd.DataFrame(columns=["source", "parents", "target", "effect", "untruncated"])
    table = effects_by_parent_set(stages.repaired, site, stages.settings["truncate"])
    return table.assign(untruncated=effects_by_parent_set(stages.repaired, site, truncate=False)["effect"])
