"""The model `small`: `general`, distilled onto a little encoder and run by ONNX Runtime."""
