"""The pretrained networks. PyTorch is imported only when one of them first runs."""
