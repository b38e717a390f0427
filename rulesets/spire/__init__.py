"""An unofficial simulator of Slay the Spire's Ironclad run."""
