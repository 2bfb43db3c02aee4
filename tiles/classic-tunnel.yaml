# The 4 tiles of the expansion The Tunnel. Each mouth of a tunnel is a road of its own. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: The Tunnel"
extends: classic-expandable

symbols: [tunnel]
icons:
  tunnel: bat
shapes:
  tunnel_a: disc
  tunnel_b: cube
  tunnel_c: triangle

tiles:
  tunnel-1: 1 x city N; road E with tunnel; road S with tunnel; road W with tunnel; field WNW-ENE beside N; field ESE-SSE; field SSW-WSW
  tunnel-2: 1 x city N; road E with tunnel; road W with tunnel; field WNW-ENE beside N; field ESE-S-WSW
  tunnel-3: 1 x road E with tunnel; road S with tunnel; field SSW-W-N-ENE; field ESE-SSE
  tunnel-4: 1 x road N; road E with tunnel; road S with tunnel; road W with tunnel; field WNW-N-ENE; field ESE-SSE; field SSW-WSW
