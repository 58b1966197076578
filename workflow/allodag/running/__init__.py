"""What the Snakemake workflow needs: settings, jobs and their files."""
