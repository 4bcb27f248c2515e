//! GPUs, toolkits, PTX versions and requirements.
