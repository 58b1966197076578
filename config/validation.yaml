# Predictions against four mutation scans, with default settings. The result is results/validation.tsv.
# data/sources.tsv has the credits. Inputs with a public URL are downloaded; for the other two, the run says what to get.

analyses:
  pdz:
    description: PSD-95 PDZ3. Changes in peptide binding energy from Faure et al. (2022).
    alignment: data/pdz/al_pdz.free
    structure: data/pdz/1BE9.pdb
    site: chain:B
    measurements: data/pdz/faure2022_ddg.csv
    measurement_labels: id_am
    measurement_column: b_ddg_pred
    measurement_effect: absolute

  ras:
    description: KRAS. Changes in RAF1 binding energy from Weng et al. (2024).
    alignment: data/ras/G_alignment.fasta
    structure: data/ras/6VJJ.pdb
    site: chain:B
    measurements: data/ras/weng2024_ddg.csv
    measurement_column: raf1_ddg
    measurement_effect: absolute

  dhfr:
    description: E. coli DHFR. Growth rates in the dark from McCormick et al. (2021).
    alignment: data/dhfr/DHFR.a2m
    structure: data/dhfr/1RX2.pdb
    site: FOL,NAP
    measurements: data/dhfr/mccormick2021_allostery.tsv
    measurement_column: dark_gr_avg
    measurement_effect: low
    measurement_missing: [-999, -1000]

  tem1:
    description: TEM-1 beta-lactamase. Fitness at 2500 µg/ml ampicillin from Stiffler et al. (2015).
    alignment: data/tem1/BLAT_ECOLX.a2m
    structure: data/tem1/1FQG.pdb
    site: PNM
    measurements: data/tem1/stiffler2015_dms.csv
    measurement_column: "2500"
    measurement_effect: low
    measurement_offset: 2
