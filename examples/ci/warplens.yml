# A GitHub Actions workflow. Copy it to .github/workflows/, and set the repository variable
# WARPLENS_GIT to the address from which you install warplens.
name: warplens
on: [pull_request]

permissions:
  contents: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install warplens
        env:
          WARPLENS_GIT: ${{ vars.WARPLENS_GIT }}
        run: cargo install --locked --git "$WARPLENS_GIT" warplens
      - name: Annotate the pull request
        run: warplens check . --format github
      - name: Summarise the supported GPUs
        if: ${{ !cancelled() }}
        run: warplens targets . --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Write SARIF
        if: ${{ !cancelled() }}
        run: warplens check . --format sarif --allow undetermined > warplens.sarif || test $? -eq 1
      - name: Upload it to code scanning
        if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: warplens.sarif
