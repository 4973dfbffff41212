format: jb-book
root: book/index
parts:
  - caption: Findings
    chapters:
      - file: book/claims
      - file: book/explorer
  - caption: Chapters
    numbered: 1
    chapters:
      - glob: notebooks/*
  - caption: Manual
    chapters:
      - file: book/install
      - file: book/solving
      - file: book/classroom
      - file: book/teachers
      - file: book/reference
      - file: book/formats
      - file: book/limits
      - file: book/training
      - file: book/colab
      - file: book/building
      - file: book/architecture
  - caption: Back matter
    chapters:
      - file: book/glossary
      - file: book/bibliography
