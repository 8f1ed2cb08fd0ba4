"""The pictures of each kind of result. No module here imports matplotlib until a picture is drawn."""
