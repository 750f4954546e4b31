import gc
import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each worker process would compile every module again.
gc.set_threshold(100_000, 20, 20)  # Pictures are many small objects, and few of them form cycles.
