name: Release

on:
  # Only `npm run release:version` changes the root changelog.
  push:
    branches: [main]
    paths: [CHANGELOG.md]
  workflow_dispatch:

concurrency: release

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: check
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write # tags and releases
      id-token: write # provenance
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      # These scripts need only Node, so no dependency's code runs beside the token.
      - name: Publish and tag
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "\${NPM_TOKEN}"
          node scripts/release/publish.ts
      - name: Push the tags and make the GitHub releases
        # After a failure half-way too, for the packages that did go out.
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git push --tags
          node scripts/release/announce.ts
