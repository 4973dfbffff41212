# From the top of a clone: conda env create --file environment.yml
name: smart
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pytorch-cpu=2.13
  - spacy-model-zh_core_web_sm
  - pip
  - pip: # not everything is on conda-forge for this Python
      - --editable .[book]
