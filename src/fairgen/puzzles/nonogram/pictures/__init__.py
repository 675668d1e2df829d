"""From a picture to a fair nonogram.

loading, images   a file becomes greys
cells             greys become a drawing
edits, mending    the drawing becomes fair
making            all of that in one call
"""
