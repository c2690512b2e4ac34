site_name: Evaluating language models
site_description: What papers on evaluating language models report, question by question, with the evidence.
# The workflows pass the real addresses. The default suits `make site` and `make serve`.
site_url: http://localhost:8000/
repo_url: !ENV [REPO_URL, null]
docs_dir: content/pages
copyright: An example survey, built with litledger.
theme:
  name: material
  logo: assets/logo.svg
  favicon: assets/logo.svg
plugins:
  - litledger:
      scope: >-
        The papers were chosen as well-known examples, not sampled, so the rates describe this survey and not the field.
