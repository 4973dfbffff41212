"""Runs the chapters with papermill and builds the site. Only `page` is needed on Colab."""
