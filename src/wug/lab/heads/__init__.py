"""Networks: what is put on an encoder, how it is trained, and the backend through which it is tested."""
