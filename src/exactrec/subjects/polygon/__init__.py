"""The paper's polygon around a class: `polygon`."""
