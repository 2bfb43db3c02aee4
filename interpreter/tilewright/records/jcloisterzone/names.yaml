# JCloisterZone's names, and what they are in Tilewright.
# Credit: its ids, counts and messages are as in github.com/farin/JCloisterZone-Client and its fork FanCloisterZone.

base: classic
bag: tiles
start: BA/RCr

# The rulebook for what no expansion has a parameter for. It is stacked when one of these is set.
adapter:
  rules: jcloisterzone
  parameters: [farmers, inns_count, cathedrals_count, left_out, added, any_order, draw_limit, unconfirmed_tile, tiny_city_points]

# Where JCloisterZone plays an expansion otherwise than we do by default. Its versions differ over what is under `or`.
rulebooks:
  classic-dragon: {set: {lairs_wait: false}}
  classic-tower: {set: {ransom_on_credit: true}}
  classic-bridges: {set: {highest_bid: 200}}
  classic-siege: {set: {siege_doubles_pigs: false}}
  classic-river: {or: {any_order: true}}
  classic-river-2:
    set: {lake_is_off_limits: false, lake_gives_turn: false}
    or: {river_looks_ahead: false, lake_gives_turn: true, any_order: true}

# An element that is on brings its `rules`. Where those are stacked and it is not there the `usual` once, `set` applies:
# $count is how many there are, and $on is true or false.
elements:
  small-follower: {usual: 7, set: {meeples: $count}}
  farmers: {set: {farmers: $on}}
  river: {set: {}}
  big-follower: {rules: classic-inns, set: {big_meeples: $count}}
  inn: {rules: classic-inns, set: {inns_count: $on}}
  cathedral: {rules: classic-inns, set: {cathedrals_count: $on}}
  abbot: {rules: classic-abbot, set: {abbots: $count}}
  garden: {rules: classic-abbot, set: {gardens: $on}}
  phantom: {rules: classic-phantom, set: {phantoms: $count}}
  builder: {rules: classic-traders, set: {builders: $count}}
  pig: {rules: classic-traders, set: {pigs: $count}}
  traders: {rules: classic-traders, set: {goods_points: inherited if $on else 0}}
  pig-herd: {rules: classic-traders, set: {herd_points: inherited if $on else 0}}
  dragon: {rules: classic-dragon, set: {dragons: "min(1, $count)"}}
  fairy: {rules: classic-dragon, set: {fairies: "min(1, $count)"}}
  princess: {rules: classic-dragon, set: {princesses: $on}}
  portal: {rules: classic-dragon, set: {portals: $on}}
  tower: {rules: classic-tower, set: {floors: $count * inherited}}
  abbey: {rules: classic-abbey, set: {abbeys: $count}}
  mayor: {rules: classic-abbey, set: {mayors: $count}}
  wagon: {rules: classic-abbey, set: {wagons: $count}}
  barn: {rules: classic-abbey, set: {barns: $count}}
  bridge: {rules: classic-bridges, set: {bridges: $count * inherited}}
  castle: {rules: classic-bridges, set: {castles: $count * inherited}}
  bazaar: {rules: classic-bridges, set: {bazaars: $on}}
  shepherd: {rules: classic-hills, set: {shepherds: $count}}
  hill: {rules: classic-hills, set: {hills: $on}}
  vineyard: {rules: classic-hills, set: {vineyard_points: inherited if $on else 0}}
  king: {rules: classic-king, set: {kings: "min(1, $count)"}}
  robber: {rules: classic-king, set: {robbers: "min(1, $count)"}}
  siege: {rules: classic-siege, set: {siege_penalty: inherited if $on else 0, siege_farm_factor: inherited if $on else 1}}
  escape: {rules: classic-siege, set: {escapes: $on}}
  tunnel: {rules: classic-tunnel, set: {tunnel_pairs: inherited if $on else 0}}

# The parameters for each of a rule's values, in lower case. The first value is JCloisterZone's default.
rules:
  tiny-city-scoring:
    values: {4: {}, 2: {tiny_city_points: 2}}
  inn-and-cathedral-final-scoring:
    rules: classic-inns
    values: {zero: {}, ignore: {unfinished_inns_pay: true}}
  princess-action:
    rules: classic-dragon
    values: {may: {}, must: {princess_must: true}}
  fairy-placement:
    rules: classic-dragon
    values: {next-follower: {}, on-tile: {fairy_on_tile: true}}
  dragon-move:
    rules: classic-dragon
    values: {before-scoring: {}, after-scoring: {dragon_after_scoring: true}}
  barn-placement:
    rules: classic-abbey
    values: {not-occupied: {}, occupied: {barns_share_fields: true}}
  wagon-move:
    rules: classic-abbey
    values: {c2: {}, c1: {wagon_follows_roads: true}}
  bazaar-no-auction:
    rules: classic-bridges
    values: {false: {}, true: {bazaar_auction: false}}
  hill-tiebreaker:
    rules: classic-hills
    values: {at-least-one-follower: {}, number-of-followers: {hills_add_up: true}}
  vineyards-for-garden:
    rules: classic-hills
    values: {false: {}, true: {vineyards_help_gardens: true}}
  espace-variant:
    rules: classic-siege
    values: {any-tile: {}, siege-tile: {escape_by_siege_tile: true}}
  tunnelize-other-expansions:
    rules: classic-tunnel
    values: {true: {}, false: {underpasses_are_tunnels: false}}
  more-tunnel-tokens:
    rules: classic-tunnel
    values: {3/2: {}, 2/1: {tunnel_pairs: 2 if len(players) < 3 else 1}, 1/1: {tunnel_pairs: 1}}
  king-and-robber-scoring:
    rules: classic-king
    values:
      default: {}
      10/20: {title_points: 0, card_points: 10}
      15/40: {title_points: 0, card_points: 15, both_cards_points: 10}
      continuously: {title_points: 0, running_points: 1}

# A save may list these, and they do nothing without an expansion that is refused anyway.
rules of other expansions: [
  coc-final-scoring, count-move, festival-return, gq11-pig-herd, keep-monasteries, labyrinth-variant, little-buildings-scoring]

# A message means the first entry whose `if` matches its payload, and is played as the first of the `moves` that is legal.
# `{path:form}` is a value of the payload, written by a table of `words` or by messages.py. `*` takes the arguments on offer.
# `tile` names a tile that was drawn, and `draws` a bag that `random` picks from. `any time` lets it move within its turn.
messages:
  PLACE_TILE:
    - {if: {tileId: AM/A}, moves: ["place-abbey {position:square}"]}
    - {tile: tileId, moves: ["place {tileId:tile} {position:square} {rotation:rotation}"]}
  DEPLOY_MEEPLE:
    - if: {meepleId: "*.small.*"}
      moves: ["{meepleId:owner} deploy meeple {pointer:segment}", "{meepleId:owner} claim {pointer:segment}"]
    - if: {meepleId: "*.big.*"}
      moves: ["{meepleId:owner} deploy big_meeple {pointer:segment}", "{meepleId:owner} claim-big {pointer:segment}"]
    - if: {meepleId: "*.phantom.*"}
      moves: ["{meepleId:owner} deploy phantom {pointer:segment}", "{meepleId:owner} add-phantom {pointer:segment}"]
    - if: {meepleId: "*.wagon.*"}
      moves: ["{meepleId:owner} deploy wagon {pointer:segment}", "{meepleId:owner} move-wagon {pointer:segment}"]
    - if: {meepleId: "*.barn.*"}
      moves: ["{meepleId:owner} raise-barn {pointer.position:square}:NW"]
    - moves: ["{meepleId:owner} deploy {meepleId:kind} {pointer:segment}"]
  RETURN_MEEPLE:
    - {if: {source: PRINCESS}, moves: ["seduce {pointer.featurePointer:stand} {pointer.meepleId:piece}"]}
    - {if: {source: SIEGE_ESCAPE}, moves: ["escape {pointer.featurePointer:stand} {pointer.meepleId:piece}"]}
    - {if: {source: ABBOT_RETURN}, moves: ["recall-abbot {pointer.featurePointer:segment}"]}
  MOVE_NEUTRAL_FIGURE:
    - {if: {figureId: dragon.*}, moves: ["move-dragon {to:square}"]}
    - {if: {figureId: fairy.*, to: "[[]*"}, moves: ["put-fairy {to:square}"]}
    - {if: {figureId: fairy.*}, moves: ["move-fairy {to.featurePointer:stand} {to.meepleId:piece}"]}
  PLACE_TOKEN:
    - {if: {token: TOWER_PIECE}, moves: ["add-floor {pointer.position:square}"]}
    - {if: {token: CASTLE}, moves: ["fortify {pointer:segment}"]}
    - {if: {token: BRIDGE}, any time: true, moves: ["bridge {pointer.position:square} {pointer.location:direction}"]}
    - {if: {token: TUNNEL_*}, moves: ["dig-tunnel {token:token} {pointer:segment}"]}
  CAPTURE_FOLLOWER:
    - moves: ["capture {pointer.featurePointer:stand} {pointer.meepleId:piece}"]
  EXCHANGE_FOLLOWER:
    - moves: ["swap-prisoner {meepleId:piece}"]
  PAY_RANSOM:
    - {any time: true, moves: ["ransom {meepleId:piece}"]}
  BAZAAR_BID:
    - moves: ["auction {supplyIndex:drawn} {price:number}", "pick {supplyIndex:drawn}", "bid {price:number}"]
  BAZAAR_BUY_OR_SELL:
    - {if: {value: BUY}, moves: [buy]}
    - {if: {value: SELL}, moves: [sell]}
  SHEPHERD_CONFIRM:
    - draws: flock
  FLOCK_EXPAND_OR_SCORE:
    - {if: {value: EXPAND}, draws: flock, moves: ["grow-flock *"]}
    - {if: {value: SCORE}, moves: ["gather-flock *"]}

# Our actions that JCloisterZone asks for in another way.
actions:
  after confirming: [place, place-abbey, discard, move-wagon, escape, auction, pick, bid, buy, sell]
  confirming: [confirm]
  never passed: [ransom, bridge, dig-tunnel]    # it offers these beside others, so no pass declines them
  passed in turn: [bid]                         # only the passes show who makes the next move
  unsaid: [bridge, confirm]                     # where one is required, it needs no message

words:
  figure: {
    small: meeple, big: big_meeple, phantom: phantom, abbot: abbot, builder: builder, pig: pig, mayor: mayor, wagon: wagon,
    barn: barn, shepherd: shepherd}
  terrain: {City: city, Castle: city, Road: road, Field: field, Monastery: monastery, Garden: garden, Tower: tower}
  half-side: {NL: NNW, NR: NNE, EL: ENE, ER: ESE, SL: SSE, SR: SSW, WL: WSW, WR: WNW}
  rotation: {R0: 0, R90: 90, R180: 180, R270: 270}
  direction: {NS: N, WE: E}
  token: {TUNNEL_A: tunnel_a, TUNNEL_B: tunnel_b, TUNNEL_C: tunnel_c}

# Each set's tiles are `THEIR ID: COUNT x OUR ID`, and lie the same way round. A count of 0 marks a second name.
# In a second edition each of `reprints` replaces one plain tile, by one that differs only if this element is on.
reprints need: garden
only once: [lake, volcano-lake]
sets:
  basic:1:
    tiles: {
      BA/L: 4 x B, BA/LR: 2 x A, BA/RCr: 4 x D, BA/Cccc+: 1 x C, BA/CccR+: 2 x S, BA/CccR: 1 x T, BA/CFc+: 2 x F,
      BA/CFc.1: 1 x G, BA/Cc.1: 3 x N, BA/Cc+: 2 x M, BA/CcRr: 3 x P, BA/CcRr+: 2 x O, BA/Ccc: 3 x R, BA/Ccc+: 1 x Q,
      BA/CRr: 3 x J, BA/CRRR: 3 x L, BA/RrC: 3 x K, BA/C: 5 x E, BA/CFC.2: 3 x H, BA/CC.2: 2 x I, BA/RRRR: 1 x X,
      BA/RRR: 4 x W, BA/Rr: 9 x V, BA/RFr: 8 x U}
  basic:2:
    like: basic:1
    reprints: {
      BA/CG: [E, E-garden], BA/CFCG: [H, H-garden], BA/CCG: [I, I-garden], BA/Cc+G: [M, M-garden],
      BA/CcG: [N, N-garden], BA/CccG: [R, R-garden], BA/RFrG: [U, U-garden], BA/RrG: [V, V-garden]}
  inns-and-cathedrals:1:
    rules: classic-inns
    tiles: {
      IC/Cccc.c: 2 x inns-1, IC/LRFR: 1 x inns-2, IC/CCCC: 1 x inns-3, IC/CCC: 1 x inns-4, IC/CRCR: 1 x inns-5,
      IC/CCc+: 1 x inns-6, IC/C!: 1 x inns-7, IC/CFR: 1 x inns-8, IC/CcR: 1 x inns-9, IC/CRcR+: 1 x inns-10,
      IC/RCc.i: 1 x inns-11, IC/RrC.i: 1 x inns-12, IC/CcRr+.i: 1 x inns-13, IC/RRR.i: 1 x inns-14,
      IC/RFr.i: 1 x inns-15, IC/Rr.i: 1 x inns-16, IC/RrRr: 1 x inns-17}
  inns-and-cathedrals:2:
    like: inns-and-cathedrals:1
    reprints: {
      IC/CCCCG: [inns-3, inns-3-garden], IC/RFr.iG: [inns-15, inns-15-garden]}
  river/1:1:
    rules: classic-river
    start: RI/s
    tiles: {
      RI.1/I.e: 1 x lake, RI.1/CICI: 1 x river-1, RI.1/CIRI: 1 x river-2, RI.1/LIRI: 1 x river-3,
      RI.1/RIrI: 1 x river-4, RI.1/IFI: 2 x river-5, RI.1/CcII: 1 x river-6, RI.1/RrII: 1 x river-7,
      RI.1/II: 2 x river-8}
  river/1:2:
    like: river/1:1
    reprints: {
      RI.1/IIG: [river-8, river-8-garden]}
  river/2:1:
    rules: classic-river-2
    start: RI/s
    tiles: {
      RI.2/IFC: 1 x stream-1, RI.2/I.v: 1 x volcano-lake, RI.2/III: 1 x fork, RI.2/CIcI: 1 x stream-2,
      RI.2/LIFI: 1 x stream-3, RI.2/RIrI: 1 x stream-4, RI.2/CIRI: 1 x stream-5, RI.2/II: 1 x stream-6,
      RI.2/IIG: 0 x stream-6, RI.2/CcII+: 1 x stream-7, RI.2/II+: 1 x stream-8, RI.2/RrII: 1 x stream-9}
  river/2:2: {like: "river/2:1"}
  traders-and-builders:1:
    rules: classic-traders
    tiles: {
      TB/Cc.g: 1 x traders-1, TB/Cc.w: 1 x traders-2, TB/CCc.c: 1 x traders-3, TB/CCc.w: 1 x traders-4,
      TB/Ccc.g: 1 x traders-5, TB/CcCC.c: 1 x traders-6, TB/CcRR!.c: 1 x traders-7, TB/CcRR.w: 1 x traders-8,
      TB/CcRR.wG: 0 x traders-8, TB/CcRC.c: 1 x traders-9, TB/CcRC.g: 1 x traders-10, TB/CcR.c: 1 x traders-11,
      TB/CcR.cG: 0 x traders-11, TB/CcR!.w: 1 x traders-12, TB/CccR.w: 1 x traders-13, TB/CcCc.w: 1 x traders-14,
      TB/CFc.w: 1 x traders-15, TB/CR: 1 x traders-16, TB/CRc.g: 1 x traders-17, TB/CRc.w: 1 x traders-18,
      TB/CRcR.w: 1 x traders-19, TB/LRRR: 1 x traders-20, TB/RCc.g: 1 x traders-21, TB/RCc!.g: 1 x traders-22,
      TB/RRC: 1 x traders-23, TB/RRrr: 1 x traders-24}
  traders-and-builders:2: {like: "traders-and-builders:1"}
  princess-and-dragon:1:
    rules: classic-dragon
    tiles: {
      DG/F.v: 1 x dragon-1, DG/RrRr.g: 1 x dragon-2, DG/R.v: 1 x dragon-3, DG/C.d: 1 x dragon-4,
      DG/C.dG: 0 x dragon-4, DG/C.v: 1 x dragon-5, DG/LRRR.d: 1 x dragon-6, DG/RRR.d: 1 x dragon-7,
      DG/RRR.g: 1 x dragon-8, DG/CRRR.p: 1 x dragon-9, DG/CCc+.p: 1 x dragon-10, DG/Ccc.p: 1 x dragon-11,
      DG/Ccc+.g: 1 x dragon-12, DG/LCcc.d: 1 x dragon-13, DG/Rr.d: 2 x dragon-14, DG/Rr.v: 1 x dragon-15,
      DG/RFr.d: 1 x dragon-16, DG/RFr.v: 1 x dragon-17, DG/Cc!.p: 1 x dragon-18, DG/Cc.d: 1 x dragon-19,
      DG/Cc.p: 1 x dragon-20, DG/Cc.pG: 0 x dragon-20, DG/CC.v: 1 x dragon-21, DG/CFc+.d: 1 x dragon-22,
      DG/CcRr.p: 1 x dragon-23, DG/CcRr.g: 1 x dragon-24, DG/CRcr.d: 1 x dragon-25, DG/RrC.d: 1 x dragon-26,
      DG/RrC.g: 1 x dragon-27, DG/CRr.d: 1 x dragon-28, DG/CRr.g: 1 x dragon-29}
  princess-and-dragon:2: {like: "princess-and-dragon:1"}
  tower:1:
    rules: classic-tower
    tiles: {
      TO/C: 2 x tower-1, TO/F: 1 x tower-2, TO/FG: 0 x tower-2, TO/L: 1 x tower-3, TO/RR: 1 x tower-4,
      TO/RRG: 0 x tower-4, TO/RRR: 1 x tower-5, TO/RrRr.2: 1 x tower-6, TO/RRRR.1: 1 x tower-7, TO/CRcr: 1 x tower-8,
      TO/CFR: 1 x tower-9, TO/RrC: 1 x tower-10, TO/RCr: 1 x tower-11, TO/Cc: 1 x tower-12, TO/CcR!: 1 x tower-13,
      TO/CC.2: 1 x tower-14, TO/CRCr.2: 1 x tower-15, TO/CccR: 1 x tower-16, TO/CccC+: 1 x tower-17}
  tower:2: {like: "tower:1"}
  abbey-and-mayor:1:
    rules: classic-abbey
    tiles: {
      AM/C++: 1 x abbey-1, AM/CCcc+: 1 x abbey-2, AM/CCc+: 1 x abbey-3, AM/CCRR: 1 x abbey-4, AM/LRRRR: 1 x abbey-5,
      AM/RC: 1 x abbey-6, AM/CRr: 1 x abbey-7, AM/RrC: 1 x abbey-8, AM/C!+: 1 x abbey-9, AM/R: 1 x abbey-10,
      AM/RG: 0 x abbey-10, AM/Rrr: 1 x abbey-11, AM/CRcr+: 1 x abbey-12}
  abbey-and-mayor:2: {like: "abbey-and-mayor:1"}
  king-and-robber:1:
    rules: classic-king
    tiles: {
      KR/LC: 1 x king-1, KR/RC: 1 x king-2, KR/RCG: 0 x king-2, KR/CRrR: 1 x king-3, KR/CcRR!: 1 x king-4,
      KR/CCcc: 1 x king-5}
  king-and-robber:2: {like: "king-and-robber:1"}
  bridges-castles-and-bazaars:1:
    rules: classic-bridges
    tiles: {
      BB/Cccc.b: 2 x bridges-1, BB/CCCR: 1 x bridges-2, BB/CFc.b: 1 x bridges-3, BB/CFR!: 1 x bridges-4,
      BB/CFR!G: 0 x bridges-4, BB/CFR.b: 1 x bridges-5, BB/F.b: 1 x bridges-6, BB/LCFc: 1 x bridges-7,
      BB/LRFr: 1 x bridges-8, BB/R.bi: 1 x bridges-9, BB/RFR.b: 1 x bridges-10, BB/RFR.bi: 1 x bridges-11}
  bridges-castles-and-bazaars:2: {like: "bridges-castles-and-bazaars:1"}
  hills-and-sheep:1:
    rules: classic-hills
    tiles: {
      HS/C!.v: 2 x hills-1, HS/CC!.v: 2 x hills-2, HS/Cc.h.1: 1 x hills-3, HS/CC.h.2: 1 x hills-4,
      HS/Cc.v: 1 x hills-5, HS/CFC.h: 1 x hills-6, HS/CFC.v: 1 x hills-7, HS/CFR.h: 1 x hills-8,
      HS/CRr.h: 1 x hills-9, HS/LCRr: 1 x hills-10, HS/LRrR: 1 x hills-11, HS/RCC.v: 1 x hills-12,
      HS/RFR.h: 1 x hills-13, HS/RR.h: 1 x hills-14, HS/RR.hG: 0 x hills-14, HS/RrC.h: 1 x hills-15,
      HS/RRr.v: 1 x hills-16}
  hills-and-sheep:2: {like: "hills-and-sheep:1"}
  siege/besiegers:
    rules: classic-siege
    tiles: {
      SI.BE/Ccc: 1 x besiegers-1, SI.BE/CcR: 1 x besiegers-2, SI.BE/CFR: 1 x besiegers-3, SI.BE/CRr: 1 x besiegers-4,
      SI.BE/RCc: 1 x besiegers-5, SI.BE/RrC: 1 x besiegers-6}
  siege/cathars:
    rules: classic-siege
    tiles: {
      SI.CA/C: 1 x cathars-1, SI.CA/RCr: 1 x cathars-2, SI.CA/Cc: 1 x cathars-3, SI.CA/CcRr: 1 x cathars-4}
  tunnel:
    rules: classic-tunnel
    tiles: {
      TU/CRRR: 1 x tunnel-1, TU/RCR: 1 x tunnel-2, TU/RR: 1 x tunnel-3, TU/RRRR: 1 x tunnel-4}
