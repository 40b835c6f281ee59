"""Encoders: modules from embeddings [batch, time, embedding] to states [batch, time, hidden]."""
