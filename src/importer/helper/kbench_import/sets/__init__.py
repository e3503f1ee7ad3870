"""Problems whose own text becomes the reference: Atrex-Bench's, FlashInfer-Bench's, GPU MODE's."""
