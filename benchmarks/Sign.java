// Hands a file of events to Jerboa, for signing.py.
import edu.jhu.jerboa.sim.SLSH;
import edu.jhu.jerboa.sim.Signature;
import java.nio.file.Files;
import java.nio.file.Path;

public class Sign {
    public static void main(String[] arguments) throws Exception {
        SLSH lsh = new SLSH();
        Files.lines(Path.of(arguments[0]))
            .map(line -> line.split("\t"))
            .forEach(event -> lsh.update(event[0], event[1], Double.parseDouble(event[2])));
        lsh.buildSignatures();
        for (Signature signature : lsh.signatures.values()) {
            System.out.write(signature.bytes);
        }
        System.out.flush();
    }
}
