import java.io.PrintStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeSet;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Loads a synonyms file as Solr does, then prints the terms that each further argument expands to. */
public class CheckSynonyms {
    public static void main(String[] arguments) throws Exception {
        Analyzer analyzer = new StandardAnalyzer();
        SolrSynonymParser parser = new SolrSynonymParser(true, true, analyzer);
        try (Reader file = Files.newBufferedReader(Path.of(arguments[0]))) {
            parser.parse(file);
        }
        SynonymMap rules = parser.build();
        PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        for (int query = 1; query < arguments.length; query++) {
            TreeSet<String> terms = new TreeSet<>();
            try (TokenStream stream = new SynonymGraphFilter(analyzer.tokenStream("", arguments[query]), rules, true)) {
                CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
                stream.reset();
                while (stream.incrementToken()) {
                    terms.add(term.toString());
                }
                stream.end();
            }
            out.println(String.join(" ", terms));
        }
    }
}
