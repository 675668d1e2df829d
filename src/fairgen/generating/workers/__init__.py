"""Sharing work out, with the same results however that is done.

team              the workers of a call
chunks            a long range of work, in short parts
pools, clusters   threads and processes, and Dask
"""
