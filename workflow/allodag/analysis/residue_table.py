"""The table with a row for each variable: what it is, why it was dropped, and how it ranks."""

from __future__ import annotations

import numpy as np
import pandas as pd

from allodag.analysis import ranking
from allodag.analysis.stages import Stages

COLUMNS = [
    *("aa", "column", "used", "reason", "dg", "conservation", "burial", "site_distance"),
    *("component", "infomap", "link_communities", "site_effect", "score"),
    *(
        "site_effect_low",
        "site_effect_high",
        "rank",
        "network_effect",
        "network_effect_shuffled",
        "constraint",
    ),
    *("packing", "site_proximity", "cluster_stability", "routes", "position", "group"),
    *("in_site", "in_second_site", "highlight", "community", "measured"),
]


def residue_table(stages: Stages) -> pd.DataFrame:
    table = stages.dataset.variables.copy()
    table.loc[stages.filtered.reasons.index, "reason"] = stages.filtered.reasons
    table["used"] = table.index.isin(stages.network.labels)
    table["group"] = stages.filtered.groups.reindex(table.index).fillna("")
    table = table.join([_annotated(stages), _structural(stages), _from_network(stages)])
    if stages.coupled:
        table = table.join(stages.coupled.columns)
    table = table.reindex(columns=COLUMNS)
    ranked = table["network_effect"].notna()
    table["score"] = ranking.score(table.loc[ranked, ranking.SCORE_PARTS])
    leading = table.loc[
        table["used"] & ~table["in_site"], "site_effect" if stages.annotations.site else "score"
    ]
    table["rank"] = leading.rank(method="first", ascending=False)
    if not stages.annotations.site:  # the same measure, taken on all residues, still counts in the score
        table[["site_effect", "site_effect_low", "site_effect_high"]] = np.nan
    table["link_communities"] = [
        cell if isinstance(cell, tuple) else () for cell in table["link_communities"]
    ]
    return table.astype(dict.fromkeys(["component", "infomap", "rank"], "Int64")).rename_axis("residue")


def _annotated(stages: Stages) -> pd.DataFrame:
    notes, positions = stages.annotations, stages.dataset.positions()
    community = {member: name for name, members in notes.communities.items() for member in members}
    return pd.DataFrame(
        {
            "in_site": positions.isin(notes.site),
            "in_second_site": positions.isin(notes.second_site),
            "highlight": positions.isin(notes.highlight),
            "community": [community.get(position, "") for position in positions],
            "measured": np.nan if notes.measured is None else positions.map(notes.measured),
        }
    )


def _structural(stages: Stages) -> pd.DataFrame:
    geometry, positions = stages.geometry, stages.dataset.variables["position"]
    if geometry is None:
        return pd.DataFrame(index=positions.index)
    chain = geometry.burial.index
    table = pd.DataFrame({"burial": geometry.burial, "packing": geometry.crowding(chain)})
    if site := [position for position in stages.annotations.site if position in chain]:
        table["site_distance"] = geometry.distances[site].min(axis=1)
        table["site_proximity"] = geometry.crowding(site)
    return table.reindex(positions).set_axis(positions.index)


def _from_network(stages: Stages) -> pd.DataFrame:
    """Near duplicates share the values of the variable that stood for them."""
    labels, site = stages.network.labels, stages.variables_of("site")
    if stages.stability:
        table = stages.stability.variables
    else:
        effect = ranking.network_effect(stages.effect_matrix.to_numpy(), labels.get_indexer(site))
        table = pd.DataFrame(
            {"network_effect": effect, "network_effect_low": np.nan, "network_effect_high": np.nan}, labels
        )
    coupled = stages.coupled
    constraint = coupled.columns["constraint"] if coupled and coupled.perturbed.method != "counts" else None
    table = table.join([stages.clusters, ranking.site_effects(table, constraint)])
    stand_ins = pd.Series(dict(zip(labels, labels, strict=True)) | stages.filtered.groups.to_dict())
    return table.loc[stand_ins].set_axis(stand_ins.index)
