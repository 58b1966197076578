# The p38 gamma study of Dannenberg (2021), section 6.1. This reproduction is unverified: see docs/case-studies.md.
#
# Put Supplementary Tables S1 to S4 (inactive, ATP, active, BIRB796) of doi:10.1038/srep28655 in data/p38gamma/.
# Each file, or each sheet of a workbook, is one state. The structure is downloaded.

shifts: data/p38gamma
ignore: ["README*", "*.md", "*.pdf", "*.pdb", "*.cif", "*communities*"]
structure: data/structures/1CM8.pdb
chain: A

min_variance: 0.01
alpha: published
degree: 5
colliders: majority

# The main colour of each residue in Figure S3 of Aoto, Martin and Wright (2016), as read off by Dannenberg.
communities:
  green: 16,26,30,58,75,77,78,81,87,89,109,141,149,170,182,323,337,343
  purple: 23,33,45,55,66,86,90,120,125,130,134,144,150,174,186,187,209,212,216,220,277,283,285,287,288,291,292,293,300,333,357,361,367
  yellow: 41,53,112,116,119,137,154,159,161,167,169,215,219
  red: 197,198,201,225,238,239,241,250,253,262,265,268,276,294

analyses:
  p38gamma:
    published: &majority
      samples: 58
      variables_read: 78
      variables: 49
      alpha: 0.09
      directed: 25
      undirected: 20
      conflict: 0
      components: 7
      infomap_clusters: 13
  p38gamma_conservative:
    colliders: conservative
    published: {directed: 10}
  p38gamma_max_order_2: # the thesis reports no change
    max_order: 2
    published: *majority
