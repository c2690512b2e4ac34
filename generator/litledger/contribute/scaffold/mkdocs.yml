site_name: "$name"
# The workflows supply both addresses. For a host other than GitHub Pages, write them here.
# site_url: https://example.org/survey/
repo_url: !ENV REPO_URL
docs_dir: content/pages
theme: material
plugins: [litledger]
