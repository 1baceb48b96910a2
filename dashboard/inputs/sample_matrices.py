"""Example matrices, spelled as in a link. Links name them, so the ids may not change."""

SAMPLE_MATRICES = {
    "stretch": "2,1;1,2",
    "collapse": "1,2;2,4",
    "shear": "1,1;0,1",
    "turn": "0,-1;1,0",
    "saddle": "1,2;2,-2",
    "nilpotent": "0,1;0,0",
    "hermitian": "2,1-i;1+i,3",
    "markov": "0.8,0.1,0.2;0.1,0.7,0.3;0.1,0.2,0.5",
    "jordan": "1,1,0;0,2,1;1,-1,3",
    "repeated": "3,1,1,1;1,3,1,1;1,1,3,1;1,1,1,3",
    "hilbert": "1,1/2,1/3,1/4;1/2,1/3,1/4,1/5;1/3,1/4,1/5,1/6;1/4,1/5,1/6,1/7",
    "units": "1e9,2,3e-7;2e9,1,1e-7;1e9,1,2e-7",
    "tall": "1,0;1,1;1,2",
    "wide": "1,0,1;0,1,1",
}
