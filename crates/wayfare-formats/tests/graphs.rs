//! Edge lists and node-link files as people save them.

use wayfare_formats::{GraphMap, Id, Map, OpenOptions, parse};

fn graph(text: &str, options: &OpenOptions) -> GraphMap {
    match parse(text, options) {
        Ok(Map::Graph(map)) => map,
        other => panic!("{text:?}: {other:?}"),
    }
}

/// Each edge as `a-b:2`, or `a>b:2` in a directed graph.
fn edges(map: &GraphMap) -> String {
    let sign = if map.graph.is_directed() { '>' } else { '-' };
    let edge = |(a, b, weight)| format!("{}{sign}{}:{weight}", map.ids.id(a), map.ids.id(b));
    map.graph.edges().map(edge).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_spelling_gives_the_same_graph() {
    for text in [
        "source,target,weight\na,é,2.5\né,c,1",
        "WEIGHT\tFrom\tTo\n2.5\ta\té\n1.0\té\tc\n\n",
        "Roads from A to B;;\n\nto_id;from_id;Distance (km);\né;a;2,5;\n;;\nc;é;1;",
        ",u,v,key,length\n0,a,é,0,2.5\n1,é,c,0,1",
        "\"src\", \"dst\", \"cost\"\n\"a\", \"é\", \"2.5\"\n# no more\n\"é\", \"c\", \"1\"",
        "Source,Target,Type,Id,Label,Weight\na,é,Undirected,0,\"x,\ny\",2.5\né,c,Undirected,1,,1",
        "node1,node2,type,edge_weight\na,é,road,\"2,5\"\né,c,rail,1",
        "Roads from here to there\nstart   end  cost\na  é\t2.5\né c 1",
        "# weight source target\n2.5 a é\n1 é c",
        "Roads\na,é,2.5\né,c,1",
        "a é 2,5\né c 1,0",
        "a é {'colour': 'red', 'weight': 2.5}\né c {'weight': 1}",
        r#"{"graph": {"x": NaN}, "links": [{"Source": "a", "target": "\u00e9", "weight": "2.5",
            "speed": -Infinity, "name": "\"NaN"}, ["é", "c", 1]]}"#,
    ] {
        let map = graph(text, &OpenOptions::default());
        assert_eq!((&*edges(&map), &map.warnings[..]), ("a-é:2.5 é-c:1", &[][..]), "{text:?}");
    }
}

#[test]
fn whole_numbers_are_one_id_however_they_are_written() {
    let map = graph("from,to\n1,007\n1.0,7\n7.000e+00,1.5\n-2,1e3", &OpenOptions::default());
    let text = |text: &str| Id::Text(text.into());
    let ids =
        [Id::Integer(1), text("007"), Id::Integer(7), text("1.5"), Id::Integer(-2), text("1e3")];
    assert_eq!(Vec::from_iter((0..6).map(|node| map.ids.id(node))), ids);
    assert_eq!(["007", "7", "1.0"].map(|id| map.ids.node(&text(id)).unwrap()), [1, 2, 0]);
}

#[test]
fn options_and_a_type_column_give_the_direction_and_the_weight() {
    let plain = OpenOptions::default;
    for (text, options, expected) in [
        ("0,1,5\n1,0,7", plain().directed(true), "0>1:5 1>0:7"),
        ("0 1\n1 2", plain().directed(false), "0-1:1 1-2:1"),
        ("u,v,type\na,b,Directed\nb,c,undirected", plain(), "a>b:1 b>c:1 c>b:1"),
        ("u,v,type\na,b,Directed", plain().directed(false), "a-b:1"),
        ("u,v,cost,Toll\na,b,2,3", plain().cost_from("toll"), "a-b:3"),
        (
            r#"{"edges": [{"source": 1, "target": 2, "m": 4}]}"#,
            plain().cost_from("m").directed(true),
            "1>2:4",
        ),
    ] {
        let map = graph(text, &options);
        assert_eq!((&*edges(&map), &map.warnings[..]), (expected, &[][..]), "{text:?}");
    }
}

#[test]
fn a_guess_is_never_silent() {
    for (text, expected, part) in [
        ("u,v,w\na,b,5\nb,a,2", "a-b:2", "lines 3 and 2 give the two ways"),
        ("u,v,oneway\na,b,True", "a-b:1", "\"oneway\" was not used"),
        ("# Directed graph\n# FromNodeId\tToNodeId\n0\t1", "0-1:1", "says directed"),
        ("u,v,toll\na,b,5", "a-b:1", "--cost-from \"toll\""),
        ("u,v,length,weight\na,b,5,2", "a-b:2", "read from \"weight\""),
        ("u,v,weight\na,b,\nb,c,2", "a-b:1 b-c:2", "the first on line 2"),
        ("u,v,weight\na,b,", "a-b:1", "1 of 1 edges have no weight"),
        ("p,q\na,b\nb,c", "p-q:1 a-b:1 b-c:1", "line 1 was read as an edge"),
        ("u,v\nv,w", "v-w:1", "line 1 was read as the header"),
        (r#"{"edges": [{"source": 1, "target": 2, "length": 4}]}"#, "1-2:1", "--cost-from"),
        (r#"{"edges": [[1, 2], {"source": 2, "target": 3, "km": 4}]}"#, "1-2:1 2-3:1", "\"km\""),
        (r#"{"edges": [[1, 2, 4], [2, 3]]}"#, "1-2:4 2-3:1", "1 of 2 edges have no weight"),
        ("a b {'weight': 4}\nb c {}", "a-b:4 b-c:1", "1 of 2 edges have no weight"),
        ("u,v,w\na,b,5\n#a,b,1", "a-b:5", "line 3 (1 in all) could be an edge or a comment"),
        ("u,v,w\n#1,b,5\na,b,1", "a-b:1 b-#1:5", "was read as an edge"),
        ("a b 1\n#1 b 5\nb c 2", "a-b:1 b-c:2", "was skipped"),
        ("id,u,v\n1,a,b\n#2,b,c", "a-b:1", "was skipped"),
    ] {
        let map = graph(text, &OpenOptions::default());
        assert_eq!(edges(&map), expected);
        assert!(matches!(&map.warnings[..], [only] if only.contains(part)), "{:?}", map.warnings);
    }
}

#[test]
fn bad_lists_name_the_place_and_the_fix() {
    for (text, start) in [
        ("u,v,w\n\na,b,-1", "line 3:3: a move cannot cost -1"),
        ("u,v,w\na,b,far", "line 2:3: \"far\" is not a number"),
        ("u;v;w\na;b;1,000", "line 2:3: \"1,000\" may group thousands"),
        ("u,v,w\na,b,2,5", "line 2:4: the row has 4 fields"),
        ("u;v;w\na;b;1.200\nb;c;2,5", "line 2:3: \"1.200\" may group thousands"),
        ("u,v,w\nTotal,,9", "line 2:2: a node is missing"),
        ("u,v,w\na,\"b,1\nb,c,1\n", "line 2:2: a quote is left open"),
        ("u,v,cost,length\na,b,1,2", "line 1:4: any of the columns cost, length"),
        ("u,v,v\na,b,c", "line 1:3: two columns are named"),
        ("u,v,type\na,b,Directed\nb,c,up", "line 3:3: the type is \"up\""),
        ("here,there,far\na,b,1\nb,c,2", "line 1:3: this row is neither"),
        ("a b {'length': 3}", "line 1:3: the edge has attributes"),
        ("u,v\na,b\n# old, new,\"x\nb,c", "line 3: a quote in this comment is left open"),
        ("source,target\n", "the list has no edges"),
    ] {
        let error = parse(text, &OpenOptions::default()).expect_err(text).to_string();
        assert!(error.starts_with(start), "{text:?}: {error}");
    }
}

#[test]
fn an_id_may_begin_as_a_comment_does() {
    for (text, expected) in [
        ("u,v,w\n#1,b,5\na,b,1\na,#1,9", "a-b:1 a-#1:9 b-#1:5"),
        ("u;v\n%x;b\n# a, b; c\na;%x\n#u;v", "a-%x:1 %x-b:1"),
        ("from to w\n//x b 5\n// b is far\nb //x 5", "b-//x:5"),
        ("#1,b,5\na,b,1\na,#1,9", "a-b:1 a-#1:9 b-#1:5"),
        ("u,v,type\n#2,b,Directed\n#1,#2,Directed", "#1>#2:1 #2>b:1"),
        ("colour,u,v\n#f00,a,b\n#0f0,b,c", "a-b:1 b-c:1"),
        ("u,v,w\n#made by hand, in May\na,b,2\n# a,b,1\n####", "a-b:2"),
    ] {
        let map = graph(text, &OpenOptions::default());
        assert_eq!((&*edges(&map), &map.warnings[..]), (expected, &[][..]), "{text:?}");
    }
}

#[test]
fn every_edge_must_have_the_weight_that_was_named() {
    for (text, part) in [
        ("u,v,time\na,b,2\nb,c,", "line 3:3: the edge has no \"time\""),
        ("a b {'time': 2}\nb c {}", "line 2:3: the edge has no \"time\""),
        ("a b {'time': 2}\nb c", "line 2:3: the edge has no \"time\""),
        ("a b 2\nb c 3", "line 1:3: --cost-from names a column, but there is no header"),
        (
            r#"{"edges": [{"source": 1, "target": 2, "time": 2}, {"source": 2, "target": 3}]}"#,
            "edges[1] (2 to 3): the edge has no \"time\"",
        ),
        (r#"{"edges": [[1, 2, 5]]}"#, "edges[0] (1 to 2): the edge has no \"time\""),
    ] {
        let error = parse(text, &OpenOptions::default().cost_from("time")).expect_err(text);
        assert!(error.to_string().contains(part), "{text:?}: {error}");
    }
}

#[test]
fn a_pos_that_cannot_be_used_is_refused() {
    for pos in [
        r#""1,2""#,
        "5",
        "NaN",
        r#"{"x": 1, "y": 2}"#,
        "[]",
        "[1]",
        "[1, 2, 3, 4]",
        "[1, null]",
        "[1, NaN]",
    ] {
        let text = format!(r#"{{"nodes": [{{"id": "a", "pos": {pos}}}], "edges": []}}"#);
        let error = parse(&text, &OpenOptions::default()).expect_err(pos).to_string();
        assert!(error.contains("nodes[0] (\"a\"): "), "{pos}: {error}");
    }
}
