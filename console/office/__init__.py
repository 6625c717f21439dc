"""The production office: roster, tape days, episodes, champions and the ledger."""
