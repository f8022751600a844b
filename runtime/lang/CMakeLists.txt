mote_layer(lang mote_core fmt::fmt)
