"""Hide what could identify a person, in any text that is shown, saved or sent away."""
