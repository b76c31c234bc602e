# Deploys the site to GitHub Pages: in the repository's settings, set Pages' source to GitHub Actions.
# The site is also committed to the branch gh-pages, where Colab and Binder open the notebooks.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

# A deployment that has begun is left to finish.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - run: make book
      # Hidden files stay out. Pages serves the upload as it is, and needs no .nojekyll.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - name: Commit the site to gh-pages
        run: |
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR@users.noreply.github.com"
          parent=()
          if git fetch --depth 1 origin gh-pages; then
            parent=(-p FETCH_HEAD)
            # GitHub keeps a custom domain in this file.
            git show FETCH_HEAD:CNAME > _build/html/CNAME || rm _build/html/CNAME
          fi
          export GIT_INDEX_FILE="$RUNNER_TEMP/site-index"
          git --work-tree _build/html add --force -- . ':(exclude,glob)**/.*' ':(exclude,glob)**/.*/**'
          git --work-tree _build/html add --force .nojekyll
          commit=$(git commit-tree "$(git write-tree)" "${parent[@]}" -m "Publish $GITHUB_SHA")
          git push origin "$commit:refs/heads/gh-pages"

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
